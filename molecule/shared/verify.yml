---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Run the scenario's tests, which run the real playbooks over SSH
      ansible.builtin.command:
        argv: [pytest, -m, not long, "tests/cluster/{{ lookup('ansible.builtin.env', 'MOLECULE_SCENARIO_NAME') }}"]
        chdir: "{{ playbook_dir }}/../.."
      register: verified
      changed_when: false
      failed_when: false

    - name: Show the result
      ansible.builtin.debug:
        var: verified.stdout_lines

    - name: Require that they passed
      ansible.builtin.assert:
        that: verified.rc == 0
        quiet: true
