---
- name: Install a new cluster, or bring one in line with the inventory
  ansible.builtin.import_playbook: converge.yml
  vars:
    corvid_action: install
