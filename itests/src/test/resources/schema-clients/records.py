"""Writes or reads one record on each topic, with confluent-kafka.

Usage: records.py SERVERS REGISTRY write|read TOPIC...
A topic's name has its kind: avro, json or bytes, and header if the id travels there.
"""

import json
import sys
from pathlib import Path

from confluent_kafka import Consumer, Producer, TopicPartition
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

servers, url, action, *topics = sys.argv[1:]
registry = SchemaRegistryClient({"url": url})


def text(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def serializer(topic):
    settings = {"schema.id.serializer": header_schema_id_serializer} if "header" in topic else {}
    if "json" in topic:
        return JSONSerializer(text("order.schema.json"), registry, conf=settings)
    if "bytes" in topic:
        return AvroSerializer(registry, '"bytes"', conf=settings)
    address = SchemaReference("shop.Address", "address", 1)
    return AvroSerializer(registry, Schema(text("order.avsc"), "AVRO", [address]), conf=settings)


def write():
    producer = Producer({"bootstrap.servers": servers})
    failures = []
    for topic in topics:
        order = text("order.json").encode() if "bytes" in topic else json.loads(text("order.json"))
        context = SerializationContext(topic, MessageField.VALUE, [])
        value = serializer(topic)(order, context)
        producer.produce(topic, value, headers=context.headers, on_delivery=lambda error, _: failures.append(error))
    producer.flush(60)
    assert failures == [None] * len(topics), failures


def read():
    consumer = Consumer({"bootstrap.servers": servers, "group.id": "python", "enable.auto.commit": False})
    consumer.assign([TopicPartition(topic, 0, 0) for topic in topics])
    orders = {}
    for message in consumer.consume(len(topics), 60):
        topic = message.topic()
        reader = JSONDeserializer(None, None, registry) if "json" in topic else AvroDeserializer(registry)
        order = reader(message.value(), SerializationContext(topic, MessageField.VALUE, message.headers()))
        orders[topic] = json.loads(order) if "bytes" in topic else order
    consumer.close()
    print(json.dumps(orders))


{"write": write, "read": read}[action]()
