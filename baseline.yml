---
- name: Record the cluster before an upgrade
  ansible.builtin.import_playbook: playbooks/baseline.yml
