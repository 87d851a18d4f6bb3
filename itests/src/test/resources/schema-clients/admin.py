"""Manages a subject with confluent-kafka, and prints what each call gave.

Usage: admin.py REGISTRY
"""

import json
import sys

from confluent_kafka.schema_registry import Schema, SchemaRegistryClient, SchemaRegistryError

SUBJECT = "team/payments value"


def registry():
    """A client that has cached nothing."""
    return SchemaRegistryClient({"url": sys.argv[1]})


def payment(*fields):
    return Schema(json.dumps({"type": "record", "name": "Payment", "fields": fields}), "AVRO")


def show(label, call):
    try:
        print(f"{label}: {call(registry())}")
    except SchemaRegistryError as error:
        print(f"{label}: error {error.http_status_code} {error.error_code}")


first = payment({"name": "sum", "type": "int"})
second = payment({"name": "sum", "type": "long"})
broken = payment({"name": "sum", "type": "string"})
one = registry().register_schema_full_response(SUBJECT, first)

show("types", lambda r: {"AVRO", "JSON"} <= set(r.get_schema_types()))
show("contexts", lambda r: r.get_contexts())
show("same id", lambda r: r.register_schema(SUBJECT, first, normalize_schemas=True) == one.schema_id)
show("by id", lambda r: r.get_schema(one.schema_id).schema_str)
show("by guid", lambda r: r.get_schema_by_guid(one.guid).schema_str)
show("holders", lambda r: [(v.subject, v.version) for v in r.get_schema_versions(one.schema_id)])
show("compatible", lambda r: [r.test_compatibility(SUBJECT, each) for each in (second, broken)])
show("second", lambda r: r.register_schema_full_response(SUBJECT, second).version)
show("broken", lambda r: r.register_schema(SUBJECT, broken))
show("invalid", lambda r: r.register_schema(SUBJECT, Schema("{", "AVRO")))
show("look-up", lambda r: r.lookup_schema(SUBJECT, first).version)
show("latest", lambda r: r.get_latest_version(SUBJECT).version)
show("listed", lambda r: SUBJECT in r.get_subjects())
show("default level", lambda r: r.get_compatibility())
show("set level", lambda r: r.set_compatibility(SUBJECT, "NONE"))
show("level", lambda r: r.get_compatibility(SUBJECT))
show("read-only", lambda r: r.update_mode(SUBJECT, "READONLY"))
show("while read-only", lambda r: r.register_schema(SUBJECT, broken))
show("mode removed", lambda r: r.delete_mode(SUBJECT))
show("unchecked", lambda r: r.register_schema_full_response(SUBJECT, broken).version)
show("delete version", lambda r: r.delete_version(SUBJECT, 1))
show("versions", lambda r: r.get_versions(SUBJECT))
show("delete", lambda r: r.delete_subject(SUBJECT))
show("delete for good", lambda r: r.delete_subject(SUBJECT, permanent=True))
show("gone", lambda r: r.get_latest_version(SUBJECT))
