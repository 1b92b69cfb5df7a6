---
# The marker lists what is created here, so that teardown leaves accounts that were there before.
- name: Create the missing service accounts
  ansible.builtin.shell: |
    set -e
    created() { echo "$*" >> {{ __hadoop_marker | quote }}; echo "$*"; }
    getent group hadoop > /dev/null || { groupadd --system hadoop; created group hadoop; }
    for name in {{ __hadoop_accounts | join(' ') }}; do
      getent passwd "$name" > /dev/null && continue
      useradd --system --gid hadoop --no-create-home --home-dir {{ __hadoop_data | quote }}/"$name" --shell /bin/bash "$name"
      created user "$name"
    done
  register: __install_accounts
  changed_when: __install_accounts.stdout | length > 0
