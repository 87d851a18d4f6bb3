---
- name: Install the jar in corvid_plugin, and those in corvid_plugins, on every node
  ansible.builtin.import_playbook: converge.yml
  vars:
    corvid_action: plugin
