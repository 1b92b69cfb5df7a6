---
DOCUMENTATION:
  name: token
  short_description: Whether the output contains each piece of the expected text
  description: The expected text is cut at commas, CR and LF. The pieces are not trimmed.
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
  - name: Compare with token
    ansible.builtin.debug:
      msg: >-
        {{ 'milk and tea' | clustersmoke.hadoop.token('tea,milk') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
