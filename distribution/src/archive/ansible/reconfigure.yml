---
- name: Apply the inventory's settings, restarting only the nodes that need it
  ansible.builtin.import_playbook: converge.yml
  vars:
    corvid_action: reconfigure
