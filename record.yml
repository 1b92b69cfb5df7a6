---
- name: Record expected output
  ansible.builtin.import_playbook: playbooks/record.yml
