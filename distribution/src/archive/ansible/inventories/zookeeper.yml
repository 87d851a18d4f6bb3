---
# ZooKeeper mode, with mutual TLS and Kerberos. To share a machine with a broker, give a server ansible_host.
corvid:
  vars:
    corvid_profiles: [mtls, kerberos, audit]
    corvid_admins: ["User:kafka-admin"]
    corvid_keystore: "{{ inventory_dir }}/files/{{ inventory_hostname }}.p12"
    corvid_truststore: "{{ inventory_dir }}/files/ca.pem"
    corvid_keytab: "{{ inventory_dir }}/files/{{ inventory_hostname }}.keytab"
    corvid_realm: BANK.EXAMPLE
    corvid_secrets:
      ssl.keystore.password: "{{ lookup('ansible.builtin.env', 'KEYSTORE_PASSWORD') }}"
  children:
    corvid_zookeepers:
      hosts:
        zookeeper1.bank.example: {corvid_node_id: 1}
        zookeeper2.bank.example: {corvid_node_id: 2}
        zookeeper3.bank.example: {corvid_node_id: 3}
    corvid_brokers:
      hosts:
        kafka1.bank.example: {corvid_node_id: 1}
        kafka2.bank.example: {corvid_node_id: 2}
        kafka3.bank.example: {corvid_node_id: 3}
