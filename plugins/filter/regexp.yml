---
DOCUMENTATION:
  name: regexp
  short_description: Whether a pattern matches the whole of some line
  description: The pattern is in Java's syntax. One that cannot be translated is an error.
  author: The clustersmoke.hadoop maintainers
  positional: expected
  options:
    _input:
      description: The output to judge.
      type: str
      required: true
    expected:
      description: The expected value.
      type: raw
      required: true

EXAMPLES: |
  - name: Compare with regexp
    ansible.builtin.debug:
      msg: >-
        {{ 'Found 2 items' | clustersmoke.hadoop.regexp('Found [0-9]+ items') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
