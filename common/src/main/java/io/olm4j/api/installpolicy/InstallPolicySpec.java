package io.olm4j.api.installpolicy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of a policy. Each is optional. */
@ApiRecord
public record InstallPolicySpec(
        @JsonPropertyDescription("The namespaces that it applies to. Unset, it applies to all.") @Nullable
        LabelSelector namespaceSelector,

        @JsonPropertyDescription(
                "Only what matches an entry may be installed, also by users who can only edit. Unset, it limits nothing.")
        @Nullable
        List<Allowed> allow,

        @JsonPropertyDescription("Upgrades start only within one of these.") @OrEmpty
        List<Window> windows,

        @JsonPropertyDescription(
                "How long this cluster must have seen a release before it is upgraded to, such as 168h.")
        @Pattern("^(0|([0-9]+(\\.[0-9]+)?(s|m|h))+)$")
        @Nullable
        String minimumAge,

        @JsonPropertyDescription("The plans that wait for approval, whatever their Subscription says.") @OrEmpty
        List<Approval> requireApproval,

        @JsonPropertyDescription("The catalog and bundle images that need a cosign signature.") @OrEmpty
        List<Verify> verify,

        @JsonPropertyDescription("Where images are pulled from instead.") @OrEmpty
        List<ImageMirror> imageMirrors) {

    public static final InstallPolicySpec EMPTY =
            new InstallPolicySpec(null, null, List.of(), null, List.of(), List.of(), List.of());

    /** A field that is unset matches anything. */
    @ApiRecord
    public record Allowed(
            @JsonPropertyDescription("A CatalogSource, as namespace/name.")
            @Pattern("^[a-z0-9-]+/[a-z0-9.-]+$")
            @Nullable
            String catalog,

            @JsonPropertyDescription("The name of a package.") @JsonProperty("package") @Pattern("^[^*\\s]+$") @Nullable
            String packageName,

            @JsonPropertyDescription("A version, or a range such as 5.x.") @Nullable
            String version) {}

    /** A time of day, on some days of the week. */
    @ApiRecord
    public record Window(
            @JsonPropertyDescription("The days on which it opens. Unset, it opens daily.") @OrEmpty
            List<Day> days,

            @JsonPropertyDescription("When it opens, such as 01:00. Unset, at midnight.")
            @Pattern("^([01]?[0-9]|2[0-3]):[0-5][0-9]$")
            @Nullable
            String from,

            @JsonPropertyDescription("When it closes, which may be on the next day. Unset, at midnight.")
            @Pattern("^(([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)$")
            @Nullable
            String to,

            @JsonPropertyDescription("A name such as Europe/Berlin. Unset, it is UTC.") @Nullable
            String timeZone) {}

    /** In the order of {@link java.time.DayOfWeek}. */
    public enum Day {
        @JsonProperty("Mon")
        MONDAY,
        @JsonProperty("Tue")
        TUESDAY,
        @JsonProperty("Wed")
        WEDNESDAY,
        @JsonProperty("Thu")
        THURSDAY,
        @JsonProperty("Fri")
        FRIDAY,
        @JsonProperty("Sat")
        SATURDAY,
        @JsonProperty("Sun")
        SUNDAY
    }

    /** Which plans need approval. */
    public enum Approval {
        @JsonProperty("NewPermissions")
        NEW_PERMISSIONS,
        @JsonProperty("Always")
        ALWAYS
    }

    /** A key, and the images that it must have signed. */
    @ApiRecord
    public record Verify(
            @JsonPropertyDescription("Repositories, where * stands for any text. Unset, all images.") @Nullable
            String images,

            @JsonPropertyDescription("An ECDSA or RSA public key in PEM, as in cosign.pub.") @Required
            String publicKey) {}

    /** A registry, or a path in one, and its stand-in. */
    @ApiRecord
    public record ImageMirror(
            @JsonPropertyDescription("A registry or a path in one, such as quay.io.") @Required
            String source,

            @JsonPropertyDescription("What takes its place in image names.") @Required
            String mirror) {}
}
