package io.corvid.s3.sdk;

import io.corvid.s3.Buckets;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The settings of the node's bucket. docs/s3.md describes them. */
@ObjectClassDefinition(name = "S3", pid = S3Keys.PID)
public @interface S3Keys {
    String PID = Buckets.PID;

    String corvid_s3_endpoint();

    String corvid_s3_region();

    String corvid_s3_bucket();

    String corvid_s3_access_key();

    String corvid_s3_secret_key();

    String corvid_s3_prefix();

    @AttributeDefinition(options = {@Option(value = "none"), @Option(value = "AES256"), @Option(value = "aws:kms")})
    String corvid_s3_encryption();

    String corvid_s3_kms_key_id();

    String corvid_s3_truststore_location();

    @AttributeDefinition(options = {@Option(value = "PEM"), @Option(value = "PKCS12"), @Option(value = "JKS")})
    String corvid_s3_truststore_type();

    String corvid_s3_truststore_password();

    @AttributeDefinition(min = "1000")
    long corvid_s3_timeout_ms();
}
