---
- name: Give the new broker its share
  ansible.builtin.command:
    argv: "{{ [corvid_command, 'cluster', 'rebalance', '--fill', corvid_self.id, '--json'] + corvid_throttle_options }}"
  register: corvid_cluster_filling
  when: corvid_action == 'add' and inventory_hostname == corvid_node and corvid_is_broker
  changed_when: (corvid_cluster_filling.stdout | default('{}', true) | from_json).progress | default(none) is not none

# Only now, since a broker falls back to the value that it has started with.
- name: Delete the cluster's defaults that would hide the brokers' files
  ansible.builtin.command:
    argv: "{{ [corvid_command, 'cluster', 'set', '--json'] + corvid_cluster_unshared }}"
  vars:
    corvid_cluster_unshared: "{{ (lookup('ansible.builtin.template', 'unshared.j2') or '').split() }}"
  register: corvid_cluster_undefaulted
  when: inventory_hostname == corvid_broker_hosts[0] and corvid_cluster_unshared | length > 0
  changed_when: (corvid_cluster_undefaulted.stdout | default('{}', true) | from_json).changed | default([]) | length > 0

- name: Check the cluster's health
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", cluster, health, --wait, "60"]
  when: inventory_hostname == corvid_judges[0]
  changed_when: false

- name: Delete the releases that are neither in use nor the way back
  ansible.builtin.file:
    path: "{{ corvid_root }}/releases/{{ item }}"
    state: absent
  loop: "{{ corvid_host_facts.releases | difference([corvid_release_name, corvid_cluster_way_back]) }}"
  vars:
    corvid_cluster_way_back: "{{ corvid_host_facts.rollback if corvid_release_way_back is skipped else corvid_host_facts.current }}"
  when: corvid_action == 'update'
