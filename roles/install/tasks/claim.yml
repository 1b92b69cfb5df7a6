---
- name: Refuse a host with a Hadoop from elsewhere
  ansible.builtin.script:
    cmd: >-
      claim {{ hadoop_root | quote }} {{ __hadoop_root | quote }} {{ __hadoop_marker | quote }}
      {{ hadoop_system_wide | bool }} {{ __hadoop_daemons | map('extract', __hadoop_port) | join(' ') }}
  register: __install_claim
  changed_when: "'claimed' in __install_claim.stdout"
