---
- name: Move every node to the release in corvid_archive
  ansible.builtin.import_playbook: converge.yml
  vars:
    corvid_action: update
