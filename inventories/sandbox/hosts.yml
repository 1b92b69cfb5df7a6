---
# One real Hadoop on this machine, under your own account. `make sandbox-up` starts it.
hadoop_clients:
  hosts:
    localhost:
      ansible_connection: local
      ansible_pipelining: true
      ansible_python_interpreter: "{{ ansible_playbook_python }}"
      hadoop_root: >-
        {{ lookup('ansible.builtin.env', 'XDG_CACHE_HOME') or lookup('ansible.builtin.env', 'HOME') ~ '/.cache' }}/clustersmoke/sandbox
      hadoop_system_wide: false
      hadoop_loopback_only: true
      hadoop_port_offset: 12345
      hadoop_node_memory_mb: 6144
      smoke_environment:
        HADOOP_HOME: "{{ hadoop_root }}/current"
        HADOOP_CONF_DIR: "{{ hadoop_root }}/conf"
hadoop_masters:
  hosts:
    localhost:
hadoop_workers:
  hosts:
    localhost:
