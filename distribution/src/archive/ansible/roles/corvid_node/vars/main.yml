---
corvid_node_fellows: "{{ corvid_fellows | map('extract', hostvars, 'corvid_self') | list }}"
corvid_node_controllers: "{{ corvid_controller_hosts | map('extract', hostvars, 'corvid_self') | list }}"
corvid_node_zookeepers: "{{ corvid_zookeeper_hosts | map('extract', hostvars, 'corvid_self') | list }}"
corvid_node_fellows_facts: "{{ corvid_fellows | map('extract', hostvars, 'corvid_host_facts') | list }}"
corvid_node_cluster_exists: "{{ corvid_node_fellows_facts | selectattr('formatted') | list | length > 0 }}"
corvid_node_stored_identity: "{{ corvid_node_fellows_facts | map(attribute='identity') | select | first | default('') | b64decode | string }}"

# In check mode, a release that is new has not been unpacked.
corvid_node_has_release: "{{ not ansible_check_mode or corvid_release_name in corvid_host_facts.releases }}"
