package io.corvid.s3.archive.format;

/** One partition of one life of a topic. A topic that is made anew has another id. */
public record Log(String topic, String topicId, int partition) {
    static String folderOf(String topic, String topicId) {
        return "topics/" + topic + "/" + topicId + "/";
    }

    String folder() {
        return folderOf(topic, topicId) + partition + "/";
    }

    @Override
    public String toString() {
        return topic + "-" + partition;
    }
}
