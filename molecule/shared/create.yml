---
- name: Create the containers
  hosts: all
  gather_facts: false
  vars:
    ansible_connection: local
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Build the image if it is missing, and start a container for each host  # noqa: run-once[task]
      ansible.builtin.command:
        argv: "{{ [playbook_dir ~ '/lab', 'create', lab_folder] + entries }}"
      vars:
        entries: "{{ groups.all | zip(groups.all | map('extract', hostvars, 'hadoop_address')) | map('join', ':') }}"
      register: created
      changed_when: created.stdout | length > 0
      run_once: true
