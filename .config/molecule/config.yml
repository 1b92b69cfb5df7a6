---
# What every scenario shares.
prerun: false
dependency:
  name: galaxy
  enabled: false
ansible:
  executor:
    args:
      ansible_playbook:
        - --inventory=${MOLECULE_SCENARIO_DIRECTORY}/inventory
  env:
    ANSIBLE_COLLECTIONS_PATH: ${MOLECULE_PROJECT_DIRECTORY}/collections
  playbooks:
    create: ../shared/create.yml
    destroy: ../shared/destroy.yml
    verify: ../shared/verify.yml
