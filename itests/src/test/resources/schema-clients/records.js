// Writes or reads one record on each topic, with KafkaJS and its registry client.
// Usage: records.js SERVERS REGISTRY write|read TOPIC...
// A topic's name has its kind: avro or json.
const fs = require("node:fs");
const path = require("node:path");
const { Kafka, logLevel } = require("kafkajs");
const { SchemaRegistry, SchemaType } = require("@kafkajs/confluent-schema-registry");

const [servers, host, action, ...topics] = process.argv.slice(2);
const kafka = new Kafka({ brokers: [servers], logLevel: logLevel.NOTHING, retry: { retries: 10 } });
const registry = new SchemaRegistry({ host });
const text = (name) => fs.readFileSync(path.join(__dirname, name), "utf8");

function schema(topic) {
  const address = { name: "shop.Address", subject: "address", version: 1 };
  return topic.includes("json")
    ? { type: SchemaType.JSON, schema: text("order.schema.json") }
    : { type: SchemaType.AVRO, schema: text("order.avsc"), references: [address] };
}

async function write() {
  const producer = kafka.producer();
  await producer.connect();
  for (const topic of topics) {
    const { id } = await registry.register(schema(topic), { subject: `${topic}-value` });
    const value = await registry.encode(id, JSON.parse(text("order.json")));
    await producer.send({ topic, messages: [{ value }] });
  }
  await producer.disconnect();
}

async function read() {
  const consumer = kafka.consumer({ groupId: "kafkajs", maxWaitTimeInMs: 100 });
  await consumer.connect();
  await consumer.subscribe({ topics, fromBeginning: true });
  const values = new Map();
  await new Promise((resolve, reject) => {
    const eachMessage = async ({ topic, message }) => {
      if (values.set(topic, message.value).size === topics.length) resolve();
    };
    consumer.run({ eachMessage }).catch(reject);
  });
  await consumer.disconnect();
  const orders = {};
  for (const [topic, value] of values) {
    orders[topic] = await registry.decode(value);
  }
  console.log(JSON.stringify(orders));
}

const actions = { write, read };
actions[action]().catch((error) => {
  console.error(error);
  process.exit(1);
});
