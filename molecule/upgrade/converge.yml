---
- name: Get the Java that the old release supports
  hosts: localhost
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Install Java 11 where the containers see it
      ansible.builtin.command:
        argv: ["{{ playbook_dir }}/../shared/lab", java, "{{ lab_folder }}", "11"]
        creates: "{{ lab_folder }}/java/11/lib/jvm/bin/java"

- name: Provision the old release
  ansible.builtin.import_playbook: ../../playbooks/provision.yml
  vars:
    ansible_user: admin
    ansible_pipelining: true
    hadoop_version: "{{ lookup('ansible.builtin.env', 'LAB_OLD_VERSION') or '3.4.2' }}"
    hadoop_archive: "{{ lookup('ansible.builtin.env', 'LAB_OLD_ARCHIVE') }}"
    hadoop_archive_checksum: "{{ lookup('ansible.builtin.env', 'LAB_OLD_ARCHIVE_CHECKSUM') }}"
    hadoop_java_home: /opt/java/11/lib/jvm
