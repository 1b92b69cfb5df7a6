---
DOCUMENTATION:
  name: substring
  short_description: Whether the output contains the expected text
  description: Case matters.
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
  - name: Compare with substring
    ansible.builtin.debug:
      msg: >-
        {{ 'Pi is 3.680' | clustersmoke.hadoop.substring('Pi is 3.68') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
