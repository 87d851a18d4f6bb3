---
# One broker speaks for all.
- name: Set the cluster's defaults, or ask what that would do
  ansible.builtin.command:
    argv: >-
      {{ [corvid_command, 'cluster', 'set', '--json', '--where-possible'] + (['--dry-run'] if corvid_cluster_dry_run or ansible_check_mode else [])
         + lookup('ansible.builtin.template', 'defaults.j2').splitlines() }}
  register: corvid_cluster_defaults
  when: corvid_is_broker and inventory_hostname == corvid_cluster_speaker
  changed_when: not corvid_cluster_dry_run and (corvid_cluster_defaults.stdout | default('{}', true) | from_json).changed | default([]) | length > 0
  check_mode: false
