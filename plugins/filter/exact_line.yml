---
DOCUMENTATION:
  name: exact_line
  short_description: Whether some line equals the expected text
  description: Lines are cut at runs of CR and LF, so there are no empty lines.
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
  - name: Compare with exact_line
    ansible.builtin.debug:
      msg: "{{ 'tea\nmilk' | clustersmoke.hadoop.exact_line('milk') }}"

RETURN:
  _value:
    description: Whether it holds.
    type: bool
