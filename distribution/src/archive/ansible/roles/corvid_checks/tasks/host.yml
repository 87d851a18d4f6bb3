---
- name: Compare the host's clock with this machine's
  ansible.builtin.command:
    argv: [date, "+%s {{ now().timestamp() | int }}"]
  register: corvid_checks_clock
  changed_when: false
  check_mode: false

# The host read its clock between the two times at which this machine read its own.
- name: Check the host
  ansible.builtin.assert:
    that: corvid_checks_faults | length == 0
    fail_msg: "{{ corvid_checks_faults }}"
    quiet: true
  vars:
    corvid_checks_behind: "{{ corvid_checks_clock.stdout.split()[1] | int - corvid_checks_clock.stdout.split()[0] | int }}"
    corvid_checks_ahead: "{{ corvid_checks_clock.stdout.split()[0] | int - now().timestamp() | int }}"
    corvid_checks_faults: "{{ (lookup('ansible.builtin.template', 'host.j2') or '').splitlines() | map('trim') | select | list }}"
