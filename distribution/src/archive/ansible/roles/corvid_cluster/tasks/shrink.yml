---
# The host itself may be gone for good.
- name: Survey the hosts
  ansible.builtin.import_role:
    name: corvid
    tasks_from: survey
  when: inventory_hostname != corvid_node or not corvid_node_is_lost | bool

- name: Empty it
  vars:
    corvid_cluster_id: "{{ hostvars[corvid_node].corvid_node_id | string }}"
  when: inventory_hostname == corvid_broker_hosts | reject('eq', corvid_node) | first
  block:
    - name: Ask which nodes the cluster has
      ansible.builtin.command:
        argv: ["{{ corvid_command }}", cluster, health, --json]
      register: corvid_cluster_members
      changed_when: false
      failed_when: '"\"nodes\"" not in corvid_cluster_members.stdout'
      check_mode: false

    - name: Drain the broker
      ansible.builtin.command:
        argv: "{{ [corvid_command, 'cluster', 'rebalance', '--drain', corvid_cluster_id] + corvid_throttle_options }}"
      when: >-
        (corvid_cluster_members.stdout | from_json).nodes
        | selectattr('id', 'eq', corvid_cluster_id | int) | selectattr('replicas') | list | length > 0
      changed_when: true

    - name: Wait until it may stop
      ansible.builtin.command:
        argv: "{{ [corvid_command, 'cluster', 'health', '--may-stop', corvid_cluster_id] + corvid_cluster_waiting + corvid_restart_options }}"
      when: corvid_cluster_id | int in (corvid_cluster_members.stdout | from_json).nodes | map(attribute='id')
      changed_when: false

- name: Stop and uninstall it
  ansible.builtin.include_role:
    name: corvid_node
    tasks_from: uninstall
  when: inventory_hostname == corvid_node and not corvid_node_is_lost | bool

- name: Make the cluster forget it
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", cluster, remove, "{{ hostvars[corvid_node].corvid_node_id | string }}", --json]
  register: corvid_cluster_removal
  when: inventory_hostname == corvid_broker_hosts | reject('eq', corvid_node) | first
  changed_when: (corvid_cluster_removal.stdout | default('{}', true) | from_json).removed | default(false)
