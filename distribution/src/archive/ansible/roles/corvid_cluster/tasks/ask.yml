---
- name: Wait until the node may stop
  ansible.builtin.command:
    argv: "{{ [corvid_command, 'cluster', 'health', '--may-stop', '--json'] + corvid_cluster_waiting + corvid_restart_options }}"
  register: corvid_cluster_leave
  changed_when: false
  failed_when: corvid_cluster_leave.rc != 0 and (corvid_cluster_leave.stdout | default('{}', true) | from_json).judged | default(false)

- name: Ask another node, for one that does not serve
  ansible.builtin.command:
    argv: >-
      {{ [corvid_cluster_witness.command, 'cluster', 'health', '--may-stop', corvid_self.id] + corvid_cluster_waiting + corvid_restart_options }}
  delegate_to: "{{ corvid_cluster_witness.name }}"
  when: corvid_cluster_leave.rc != 0
  changed_when: false
