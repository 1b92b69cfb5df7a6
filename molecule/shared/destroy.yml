---
- name: Remove the containers and their network
  hosts: localhost
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Remove them
      ansible.builtin.command:
        argv: ["{{ playbook_dir }}/lab", destroy]
      register: removed
      changed_when: removed.stdout | length > 0
