---
DOCUMENTATION:
  name: unordered_lines
  short_description: Whether two texts have the same lines in any order
  description: Each line must appear the same number of times.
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
  - name: Compare with unordered_lines
    ansible.builtin.debug:
      msg: "{{ 'b\na' | clustersmoke.hadoop.unordered_lines('a\nb') }}"

RETURN:
  _value:
    description: Whether it holds.
    type: bool
