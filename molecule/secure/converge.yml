---
- name: Create the service accounts, which own the keys
  hosts: all
  gather_facts: false
  become: true
  vars:
    ansible_user: admin
    ansible_pipelining: true
  roles:
    - clustersmoke.hadoop.install

- name: Start a KDC and ZooKeeper, and hand out new keys
  hosts: localhost
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Equip the containers
      ansible.builtin.command:
        argv: "{{ [playbook_dir ~ '/equip', 'all', hadoop_kerberos_realm] + groups.all }}"
      environment:
        STORE_PASSWORD: "{{ hadoop_keystore_password }}"
      register: equipped
      changed_when: equipped.stdout | length > 0

- name: Provision the cluster
  ansible.builtin.import_playbook: ../../playbooks/provision.yml
  vars:
    ansible_user: admin
    ansible_pipelining: true
