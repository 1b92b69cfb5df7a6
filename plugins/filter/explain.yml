---
DOCUMENTATION:
  name: explain
  short_description: Say why a comparator does not hold
  description: Gives a short diff, or the missing and extra lines. The comparator's options can be added by name.
  author: The clustersmoke.hadoop maintainers
  positional: comparator, expected
  options:
    _input:
      description: The output to judge.
      type: str
      required: true
    comparator:
      description: The name of one of this collection's comparators.
      type: str
      required: true
    expected:
      description: The expected value.
      type: raw

EXAMPLES: |
  - name: Show the difference
    ansible.builtin.debug:
      msg: "{{ 'tea 2' | clustersmoke.hadoop.explain('key_values', 'tea 3') }}"

RETURN:
  _value:
    description: The explanation. It is empty when the comparator holds.
    type: str
