---
- name: Add the host in corvid_node, which the inventory must have, and give it its share
  ansible.builtin.import_playbook: converge.yml
  vars:
    corvid_action: add
