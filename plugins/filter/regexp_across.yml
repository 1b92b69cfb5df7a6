---
DOCUMENTATION:
  name: regexp_across
  short_description: Whether a pattern is found anywhere in the output
  description: The pattern is in Java's syntax, with no flags set, and may span lines.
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
  - name: Compare with regexp_across
    ansible.builtin.debug:
      msg: >-
        {{ 'Found 2 items' | clustersmoke.hadoop.regexp_across('[0-9] item') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
