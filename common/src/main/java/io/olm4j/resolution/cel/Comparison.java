package io.olm4j.resolution.cel;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.projectnessie.cel.common.types.BoolT;
import org.projectnessie.cel.common.types.DoubleT;
import org.projectnessie.cel.common.types.Err;
import org.projectnessie.cel.common.types.IntT;
import org.projectnessie.cel.common.types.IterableT;
import org.projectnessie.cel.common.types.IteratorT;
import org.projectnessie.cel.common.types.Types;
import org.projectnessie.cel.common.types.UintT;
import org.projectnessie.cel.common.types.ref.Val;
import org.projectnessie.cel.common.types.traits.Comparer;
import org.projectnessie.cel.common.types.traits.Lister;
import org.projectnessie.cel.common.types.traits.Mapper;
import org.projectnessie.cel.interpreter.Activation;
import org.projectnessie.cel.interpreter.Interpretable;

/** CEL's equality, order and {@code in}, as in cel-go. The library's own convert one operand to the type of the other. */
record Comparison(long id, String operator, Interpretable left, Interpretable right, CostMeter meter)
        implements Interpretable {
    private static final Set<String> OPERATORS = Set.of("_==_", "_!=_", "_<_", "_<=_", "_>_", "_>=_", "@in");

    /** Takes the place of a comparison, and leaves any other step as it is. */
    static Interpretable replace(Interpretable step, CostMeter meter) {
        return step instanceof InterpretableCall call && OPERATORS.contains(call.function())
                ? new Comparison(call.id(), call.function(), call.args()[0], call.args()[1], meter)
                : step;
    }

    @Override
    public Val eval(Activation activation) {
        Val one = left.eval(activation);
        Val other = right.eval(activation);
        if (Err.isError(one) || Err.isError(other)) {
            return Err.isError(one) ? one : other;
        }
        return switch (operator) {
            case "_==_" -> Types.boolOf(areEqual(one, other));
            case "_!=_" -> Types.boolOf(!areEqual(one, other));
            case "@in" ->
                other instanceof IterableT items
                        ? Types.boolOf(elements(items).stream().anyMatch(item -> areEqual(one, item)))
                        : Err.newErr("in takes a list or a map");
            default -> order(one, other);
        };
    }

    private boolean areEqual(Val one, Val other) {
        meter.charge(1);
        if (one instanceof Mapper map && other instanceof Mapper otherMap) {
            return map.size().intValue() == otherMap.size().intValue()
                    && elements(map).stream()
                            .allMatch(key -> otherMap.find(key) != null && areEqual(map.find(key), otherMap.find(key)));
        }
        if (one instanceof Lister list && other instanceof Lister otherList) {
            List<Val> items = elements(list);
            List<Val> otherItems = elements(otherList);
            return items.size() == otherItems.size()
                    && IntStream.range(0, items.size()).allMatch(i -> areEqual(items.get(i), otherItems.get(i)));
        }
        if (areMixedNumbers(one, other)) {
            return amount(one) == amount(other);
        }
        return one.type().typeEnum() == other.type().typeEnum() && BoolT.True.equals(one.equal(other));
    }

    private Val order(Val one, Val other) {
        Val sign;
        if (areMixedNumbers(one, other)) {
            sign = IntT.intOf(Double.compare(amount(one), amount(other)));
        } else if (one.type().typeEnum() == other.type().typeEnum() && one instanceof Comparer comparer) {
            sign = comparer.compare(other);
        } else {
            return Err.newErr("these values have no order");
        }
        return Err.isError(sign)
                ? sign
                : Types.boolOf(
                        sign.intValue() == 0
                                ? operator.contains("=")
                                : (sign.intValue() < 0) == operator.contains("<"));
    }

    private static boolean areMixedNumbers(Val one, Val other) {
        return one.type().typeEnum() != other.type().typeEnum()
                && Stream.of(one, other)
                        .allMatch(value -> value instanceof IntT || value instanceof UintT || value instanceof DoubleT);
    }

    private static double amount(Val number) {
        return ((Number) number.value()).doubleValue();
    }

    /** A list's items, or a map's keys. */
    private static List<Val> elements(IterableT collection) {
        List<Val> elements = new ArrayList<>();
        for (IteratorT next = collection.iterator(); BoolT.True.equals(next.hasNext()); ) {
            elements.add(next.next());
        }
        return elements;
    }
}
