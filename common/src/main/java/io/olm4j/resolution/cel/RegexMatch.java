package io.olm4j.resolution.cel;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import org.projectnessie.cel.common.types.BoolT;
import org.projectnessie.cel.common.types.Err;
import org.projectnessie.cel.common.types.ref.Val;
import org.projectnessie.cel.interpreter.Activation;
import org.projectnessie.cel.interpreter.Interpretable;

/** CEL's {@code matches} on RE2, as the language specifies. The library's own backtracks, which no meter can bound. */
record RegexMatch(long id, Interpretable text, Interpretable pattern, CostMeter meter) implements Interpretable {

    private static final Pattern REPEAT = Pattern.compile("(\\)?)\\{(?:\\d*,)?(\\d{1,4}),?\\}");

    /** Takes the place of a call of {@code matches}, and leaves any other step as it is. */
    static Interpretable replace(Interpretable step, CostMeter meter) {
        return step instanceof InterpretableCall call && call.function().equals("matches") && call.args().length == 2
                ? new RegexMatch(call.id(), call.args()[0], call.args()[1], meter)
                : step;
    }

    @Override
    public Val eval(Activation activation) {
        if (!(text.eval(activation).value() instanceof String subject)
                || !(pattern.eval(activation).value() instanceof String regex)) {
            return Err.newErr("matches takes two strings");
        }
        meter.charge((long) (programSize(regex) * (1 + subject.length() / 64.0)));
        try {
            return Pattern.compile(regex).matcher(subject).find() ? BoolT.True : BoolT.False;
        } catch (PatternSyntaxException e) {
            return Err.newErr("%s", e.getMessage());
        }
    }

    /** An upper bound: RE2 writes counted repeats out in full, and those of groups may nest. */
    private static double programSize(String regex) {
        double size = regex.length();
        double groupRepeats = 1;
        for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
            int count = Math.max(1, Integer.parseInt(repeat.group(2)));
            if (repeat.group(1).isEmpty()) {
                size += count;
            } else {
                groupRepeats *= count;
            }
        }
        return size * groupRepeats;
    }
}
