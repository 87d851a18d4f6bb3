---
- name: Check the inventory
  ansible.builtin.assert:
    that: corvid_checks_faults | length == 0
    fail_msg: "{{ corvid_checks_faults }}"
    quiet: true
  vars:
    corvid_checks_faults: "{{ (lookup('ansible.builtin.template', 'inventory.j2') or '').splitlines() | map('trim') | select | list }}"
