---
# The fellow nodes that serve clients, and so can speak for the cluster.
corvid_cluster_witnesses: >-
  {{ corvid_judges | map('extract', hostvars) | selectattr('corvid_cluster_verdict.judged') | map(attribute='corvid_self') | list }}
corvid_cluster_witness: "{{ (corvid_cluster_witnesses | rejectattr('name', 'eq', inventory_hostname) | list + corvid_cluster_witnesses) | first }}"
corvid_cluster_is_newcomer: "{{ corvid_action == 'add' and inventory_hostname == corvid_node and not corvid_host_facts.running }}"

# What the cluster's defaults have put in force needs no restart, whatever file a node has started with.
corvid_cluster_difference: "{{ corvid_node_difference.stdout | default('{}', true) | from_json }}"
corvid_cluster_speaker: "{{ corvid_cluster_witnesses | map(attribute='name') | first | default('') }}"
corvid_cluster_defaults_report: "{{ hostvars[corvid_cluster_speaker or inventory_hostname].corvid_cluster_defaults.stdout | default('{}', true) | from_json }}"
corvid_cluster_restart_keys: >-
  {{ corvid_cluster_difference.restart | default([])
     | difference([] if corvid_is_zookeeper else corvid_cluster_defaults_report.inForce | default([])) | sort }}
corvid_cluster_waiting: [--wait, "{{ corvid_wait_seconds | string }}"]
