---
- name: Move every node to the release that it ran before the last update
  ansible.builtin.import_playbook: converge.yml
  vars:
    corvid_action: rollback
