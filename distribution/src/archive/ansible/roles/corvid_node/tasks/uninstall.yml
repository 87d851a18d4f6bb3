---
- name: Stop the node
  ansible.builtin.include_tasks: stop.yml
  when: corvid_host_facts.running or (corvid_systemd | bool and corvid_host_facts.current != '')

- name: Remove the unit, the configuration and the code
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: >-
    {{ [corvid_unit_dir ~ '/multi-user.target.wants/' ~ corvid_name ~ '.service', corvid_unit_dir ~ '/' ~ corvid_name ~ '.service']
       + [corvid_config_dir] | product(corvid_credentials | list + ['corvid.properties', 'environment', 'first-start']) | map('join', '/') | list
       + [corvid_root] | product(['current', 'rollback', 'corvid', 'incoming', 'libs', 'releases']) | map('join', '/') | list }}
  when: corvid_host_facts.releases | length > 0

# The plugins count as data, since a node does not serve without its authorizers. The directories stay,
# since they may be mount points. Only those that a node has written to are emptied.
- name: Delete the data
  ansible.builtin.command:
    argv: [find, "{{ item }}", -xdev, -mindepth, "1", -delete]
  loop: "{{ corvid_log_dirs + [corvid_data_dir, corvid_root ~ '/plugins'] }}"
  when: corvid_delete_data | bool and corvid_host_facts.master_key
  changed_when: true
