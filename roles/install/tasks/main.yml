---
- name: Require the hosts of a highly available cluster
  ansible.builtin.assert:
    that: __hadoop_masters | length == 2 and __hadoop_journals | length == 3
    fail_msg: High availability needs two masters and three workers. Nothing was changed.
    quiet: true
  when: __hadoop_is_ha

- name: Claim the host
  ansible.builtin.import_tasks: claim.yml

- name: Create the service accounts
  ansible.builtin.include_tasks: accounts.yml
  when: hadoop_system_wide | bool

- name: Look for the current release
  ansible.builtin.stat:
    path: "{{ __hadoop_home }}"
  register: __install_current

- name: Refuse to change the release of a provisioned cluster
  ansible.builtin.fail:
    msg: This host has {{ __install_current.stat.lnk_target | basename }}. Set hadoop_version to that, or run upgrade.yml.
  when:
    - __install_current.stat.exists
    - __install_current.stat.lnk_source != __hadoop_release

- name: Install the release
  when: not __install_current.stat.exists
  block:
    - name: Unpack it
      ansible.builtin.include_tasks: unpack.yml

    - name: Make it the current one
      ansible.builtin.file:
        src: "{{ __hadoop_release }}"
        dest: "{{ __hadoop_home }}"
        state: link
