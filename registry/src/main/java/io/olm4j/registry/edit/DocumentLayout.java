package io.olm4j.registry.edit;

import io.olm4j.document.DocumentLimits;
import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Where the values of one YAML or JSON document stand in its text. */
record DocumentLayout(String text, Node root) {
    /** Throws a {@link YAMLException} if the library cannot follow the text. */
    static DocumentLayout of(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(DocumentLimits.BYTES);
        options.setNestingDepthLimit(DocumentLimits.DEPTH);
        // Only places matter here. So whatever the library refuses, or counts as one character, gives way to filler.
        String plain = text.replace('\t', ' ').replace("\\\\", "__").replace("\\/", "__");
        char[] characters = plain.toCharArray();
        for (int at = 0; at < characters.length; at++) {
            characters[at] = characters[at] > '~' ? '_' : characters[at];
        }
        return new DocumentLayout(
                text,
                new Composer(new ParserImpl(new StreamReader(new String(characters)), options), new Resolver(), options)
                        .getSingleNode());
    }

    /** A path has keys, which match in any case, and positions. */
    Optional<Node> find(List<?> path) {
        Optional<Node> found = Optional.of(root);
        for (Object step : path) {
            found = found.flatMap(node -> switch (node) {
                case SequenceNode list
                when step instanceof Integer index && index < list.getValue().size() ->
                    Optional.of(list.getValue().get(index));
                case MappingNode map
                when step instanceof String key -> entry(map, key).map(NodeTuple::getValueNode);
                default -> Optional.empty();
            });
        }
        return found;
    }

    /** Of a repeated key the last, since that is the one which counts. */
    static Optional<NodeTuple> entry(MappingNode map, String key) {
        return map.getValue().reversed().stream()
                .filter(entry -> entry.getKeyNode() instanceof ScalarNode name
                        && name.getValue().equalsIgnoreCase(key))
                .findFirst();
    }

    static boolean isFlow(Node node) {
        return node instanceof CollectionNode<?> collection && collection.getFlowStyle() == FlowStyle.FLOW;
    }

    static int start(Node node) {
        return node.getStartMark().getIndex();
    }

    /** The library lets a block end where the next thing begins, which is after comments that are not its own. */
    int end(Node node) {
        return switch (node) {
            case MappingNode map
            when !isFlow(map) -> end(map.getValue().getLast().getValueNode());
            case SequenceNode list when !isFlow(list) -> end(list.getValue().getLast());
            default -> {
                int end = node.getEndMark().getIndex();
                while (end > start(node) && Character.isWhitespace(text.charAt(end - 1))) {
                    end--;
                }
                yield end;
            }
        };
    }

    /** Of the dash of an item in a block. */
    int dash(Node item) {
        return text.lastIndexOf('-', start(item) - 1);
    }

    int lineStart(int position) {
        return text.lastIndexOf('\n', position - 1) + 1;
    }

    /** Before the line break, and so after a comment. */
    int lineEnd(int position) {
        int end = text.indexOf('\n', position);
        return end < 0 ? text.length() : end - (end > 0 && text.charAt(end - 1) == '\r' ? 1 : 0);
    }

    int column(int position) {
        return position - lineStart(position);
    }

    boolean beginsLine(int position) {
        return text.substring(lineStart(position), position).isBlank();
    }
}
