---
# For a node with no data. It must not serve a single request without its authorizers.
- name: Give it the inventory's plugins
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ corvid_root }}/plugins/"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop: "{{ corvid_all_plugins }}"

- name: Give it those that the cluster has had since
  ansible.builtin.include_tasks: inherit.yml
  when: corvid_node_cluster_exists and not corvid_is_zookeeper and not ansible_check_mode

# Last, since the flag says that all this is done. Every first controller has its own before any of them starts.
- name: Store the cluster's identity, and allow one start to format the storage
  ansible.builtin.copy:
    content: "{{ item.content }}"
    dest: "{{ item.dest }}"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop:
    - {dest: "{{ corvid_identity_file }}", content: "{{ corvid_node_identity | to_json }}"}
    - dest: "{{ corvid_first_start_file }}"
      content: "{{ ('--join' if corvid_node_cluster_exists else '--bootstrap') if corvid_is_controller else '' }}"
  loop_control:
    label: "{{ item.dest }}"
