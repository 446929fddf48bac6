package io.olm4j.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Writes a document as YAML with sorted keys, in which every string is a string to any reader. */
public final class YamlOutput {
    /** What YAML 1.1, YAML 1.2 or Go would take for something else, once underscores are removed. */
    private static final Pattern NOT_TEXT = Pattern.compile("(?is)|~|null|y|n|yes|no|on|off|true|false|=|<<"
            + "|[-+]?(0[xob][-+0-9a-f]++|\\.inf|\\.nan|\\d[\\d:]*+\\.?\\d*+(e[-+]?\\d++)?|\\.\\d*+(e[-+]?\\d++)?)"
            + "|\\d{4}-\\d\\d?-\\d\\d?([t\\s].*)?");

    /** Readers disagree on these, unless they are escaped. */
    private static final Pattern NEEDS_ESCAPES = Pattern.compile("[\\r\\x85\\u2028\\u2029\\ufeff]|^\\s|\\n\\t");

    private final Emitter emitter;

    private YamlOutput(Emitter emitter) {
        this.emitter = emitter;
    }

    public static String of(JsonNode document) throws IOException {
        StringWriter text = new StringWriter().append("---\n");
        Emitter emitter = new Emitter(text, new DumperOptions());
        emitter.emit(new StreamStartEvent(null, null));
        emitter.emit(new DocumentStartEvent(null, null, false, null, null));
        new YamlOutput(emitter).write(document);
        emitter.emit(new DocumentEndEvent(null, null, false));
        return text.toString();
    }

    private void write(JsonNode node) throws IOException {
        switch (node.getNodeType()) {
            case OBJECT -> {
                emitter.emit(new MappingStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
                for (String key :
                        node.propertyStream().map(Map.Entry::getKey).sorted().toList()) {
                    scalar(key, styleOf(key));
                    write(node.path(key));
                }
                emitter.emit(new MappingEndEvent(null, null));
            }
            case ARRAY -> {
                emitter.emit(new SequenceStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
                for (JsonNode item : node) {
                    write(item);
                }
                emitter.emit(new SequenceEndEvent(null, null));
            }
            case STRING -> scalar(node.textValue(), styleOf(node.textValue()));
            default -> scalar(CanonicalJson.ofManifest(node), ScalarStyle.PLAIN);
        }
    }

    /** The emitter adds quotes itself where the syntax rules out the style asked for. */
    private void scalar(String text, ScalarStyle style) throws IOException {
        emitter.emit(new ScalarEvent(null, null, new ImplicitTuple(true, true), text, null, null, style));
    }

    private static ScalarStyle styleOf(String text) {
        if (NOT_TEXT.matcher(text.replace("_", "")).matches()
                || NEEDS_ESCAPES.matcher(text).find()) {
            return ScalarStyle.DOUBLE_QUOTED;
        }
        return text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
    }
}
