---
# Three nodes that are each broker and controller, with mutual TLS, audit, and certificates from Vault.
corvid:
  vars:
    corvid_profiles: [mtls, audit, vault]
    corvid_admins: ["User:CN=kafka-admin"]
    corvid_vault_ca: "{{ inventory_dir }}/vault-ca.pem"
    corvid_settings:
      corvid.system.id: payments-kafka
      corvid.vault.address: https://vault.bank.example:8200
      corvid.vault.role.id: kafka
      corvid.vault.pki.role: kafka
    corvid_secrets:
      corvid.vault.secret.id: "{{ lookup('ansible.builtin.env', 'VAULT_SECRET_ID') }}"
  children:
    corvid_brokers:
      hosts:
        kafka1.bank.example: {corvid_node_id: 1, corvid_rack: hall-a}
        kafka2.bank.example: {corvid_node_id: 2, corvid_rack: hall-b}
        kafka3.bank.example: {corvid_node_id: 3, corvid_rack: hall-c}
    corvid_controllers:
      children:
        corvid_brokers:
