---
# A path with `..` or a link can look empty to a check, and still lead to somebody's files.
- name: Find the folder that hadoop_root leads to
  ansible.builtin.command:
    argv: [realpath, --canonicalize-missing, "--", "{{ hadoop_root }}"]
    expand_argument_vars: false
  register: __hadoop_resolved
  changed_when: false
  check_mode: false
