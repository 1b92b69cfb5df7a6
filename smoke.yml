---
- name: Smoke-test the cluster
  ansible.builtin.import_playbook: playbooks/smoke.yml
