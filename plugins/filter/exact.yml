---
DOCUMENTATION:
  name: exact
  short_description: Whether the whole output equals the expected text
  description: Nothing is trimmed.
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
  - name: Compare with exact
    ansible.builtin.debug:
      msg: >-
        {{ 'tea' | clustersmoke.hadoop.exact('tea') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
