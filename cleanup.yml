---
- name: Clean up after dead runs
  ansible.builtin.import_playbook: playbooks/cleanup.yml
