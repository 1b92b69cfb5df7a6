package lab;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/** A site's interceptor that changes every message. */
public final class Shouts implements ProducerInterceptor<String, String>, ConsumerInterceptor<String, String> {
  @Override
  public ProducerRecord<String, String> onSend(ProducerRecord<String, String> record) {
    return new ProducerRecord<>(record.topic(), record.partition(), record.key(), record.value().toUpperCase());
  }

  @Override
  public void onAcknowledgement(RecordMetadata metadata, Exception problem) {}

  @Override
  public ConsumerRecords<String, String> onConsume(ConsumerRecords<String, String> records) {
    return records;
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void close() {}

  @Override
  public void configure(Map<String, ?> settings) {}
}
