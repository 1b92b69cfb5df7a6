---
- name: Remove the baseline's canaries
  ansible.builtin.import_playbook: playbooks/forget_baseline.yml
