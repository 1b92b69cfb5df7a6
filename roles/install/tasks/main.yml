---
- name: Claim the host
  ansible.builtin.import_tasks: claim.yml

- name: Create the service accounts
  ansible.builtin.include_tasks: accounts.yml
  when: hadoop_system_wide | bool

- name: Look for this release
  ansible.builtin.stat:
    path: "{{ __hadoop_release }}"
  register: __install_release

- name: Unpack the release
  ansible.builtin.include_tasks: unpack.yml
  when: not __install_release.stat.exists

- name: Make it the first current release
  ansible.builtin.command:
    argv: [ln, -s, "{{ __hadoop_release }}", "{{ __hadoop_home }}"]
    creates: "{{ __hadoop_home }}"
