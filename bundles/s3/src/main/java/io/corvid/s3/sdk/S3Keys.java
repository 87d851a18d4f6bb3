package io.corvid.s3.sdk;

import io.corvid.s3.Buckets;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The settings of the node's bucket. */
@ObjectClassDefinition(
        name = "S3",
        description = "The [bucket](s3.md) that tiered storage and the archive share.",
        pid = S3Keys.PID)
public @interface S3Keys {
    String PID = Buckets.PID;
    String USUAL_TRUSTSTORE_TYPE = "PEM";
    long USUAL_TIMEOUT_MS = 30_000;

    @AttributeDefinition(
            description = "`https://HOST` or `http://HOST:PORT`. With it, the bucket goes in the path, not in the host "
                    + "name. Default: Amazon S3.")
    String corvid_s3_endpoint();

    @AttributeDefinition(
            description = "The region that requests are signed for. Default: `us-east-1` with an endpoint, else the AWS"
                    + " SDK's.")
    String corvid_s3_region();

    @AttributeDefinition(description = "The bucket's name alone. It must be set.")
    String corvid_s3_bucket();

    @AttributeDefinition(description = "The access key's id. Set both keys or neither. Default: the AWS SDK's.")
    String corvid_s3_access_key();

    @AttributeDefinition(description = "The access key's secret. Default: the AWS SDK's.")
    String corvid_s3_secret_key();

    @AttributeDefinition(
            description = "A folder for all objects, such as `prod/eu`, of at most 300 bytes. Give each cluster its "
                    + "own.")
    String corvid_s3_prefix();

    @AttributeDefinition(
            description = "Server-side encryption; `none` leaves it to the bucket. Default: `none`, or `aws:kms` with a"
                    + " key's id.",
            options = {@Option(value = "none"), @Option(value = "AES256"), @Option(value = "aws:kms")})
    String corvid_s3_encryption();

    @AttributeDefinition(description = "The key for `aws:kms`. Default: the bucket's.")
    String corvid_s3_kms_key_id();

    @AttributeDefinition(description = "The authorities to trust. Default: the JDK's.")
    String corvid_s3_truststore_location();

    @AttributeDefinition(
            description = "The truststore's format.",
            options = {@Option(value = "PEM"), @Option(value = "PKCS12"), @Option(value = "JKS")})
    String corvid_s3_truststore_type() default USUAL_TRUSTSTORE_TYPE;

    @AttributeDefinition(description = "The truststore's password.")
    String corvid_s3_truststore_password();

    @AttributeDefinition(
            description = "How long one try of one request may take, with its body of about 8 MB for tiering.",
            min = "1000")
    long corvid_s3_timeout_ms() default USUAL_TIMEOUT_MS;
}
