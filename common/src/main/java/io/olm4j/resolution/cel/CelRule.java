package io.olm4j.resolution.cel;

import io.olm4j.version.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.projectnessie.cel.Ast;
import org.projectnessie.cel.Env;
import org.projectnessie.cel.EnvOption;
import org.projectnessie.cel.Library;
import org.projectnessie.cel.Program;
import org.projectnessie.cel.ProgramOption;
import org.projectnessie.cel.checker.Decls;
import org.projectnessie.cel.common.types.BoolT;
import org.projectnessie.cel.common.types.Err;
import org.projectnessie.cel.common.types.IntT;
import org.projectnessie.cel.common.types.ref.Val;
import org.projectnessie.cel.interpreter.InterpretableDecorator;
import org.projectnessie.cel.interpreter.functions.Overload;

/** A compiled test of a bundle's properties. Rules with the same text are equal. */
public final class CelRule {

    private static final int MAX_LENGTH = 8192;
    private static final String PROPERTIES = "properties";
    private static final String SEMVER_COMPARE = "semver_compare";

    private final String text;
    private final CostMeter meter = new CostMeter();
    private final Program program;

    private CelRule(String text) {
        this.text = text;
        Env env = environment();
        this.program = env.program(
                check(env, text),
                ProgramOption.functions(Overload.binary(SEMVER_COMPARE, CelRule::compareVersions)),
                ProgramOption.customDecorator(step -> RegexMatch.replace(step, meter)),
                ProgramOption.customDecorator(step -> Comparison.replace(step, meter)),
                ProgramOption.customDecorator(
                        InterpretableDecorator.decObserveEval((_, result) -> meter.observe(result))));
    }

    /**
     * Compiles a rule.
     *
     * @throws CelException unless it is a well-formed expression of type bool
     */
    public static CelRule compile(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new CelException("the rule is longer than " + MAX_LENGTH + " characters");
        }
        try {
            return new CelRule(text);
        } catch (CelException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            throw new CelException("the rule does not compile: " + e);
        }
    }

    /**
     * Whether the rule is true of a list of {@code {type, value}} maps. An evaluation error counts as false.
     *
     * @throws CelException if the evaluation exceeds the cost limit
     */
    public synchronized boolean holdsFor(List<Map<String, Object>> properties) {
        meter.reset();
        boolean holds;
        try {
            holds = BoolT.True.equals(
                    program.eval(Map.of(PROPERTIES, properties)).getVal());
        } catch (RuntimeException | StackOverflowError e) {
            holds = false;
        }
        // The interpreter wraps or swallows the meter's exception, depending on where it was thrown.
        meter.check();
        return holds;
    }

    private static Env environment() {
        return Env.newCustomEnv(
                new PlainTypes(),
                List.of(
                        Library.StdLib(),
                        EnvOption.declarations(
                                Decls.newVar(PROPERTIES, Decls.newListType(Decls.newMapType(Decls.String, Decls.Dyn))),
                                Decls.newFunction(
                                        "matches",
                                        Decls.newOverload("matches", List.of(Decls.String, Decls.String), Decls.Bool)),
                                Decls.newFunction(
                                        SEMVER_COMPARE,
                                        Decls.newOverload(SEMVER_COMPARE, List.of(Decls.Dyn, Decls.Dyn), Decls.Int)))));
    }

    private static Ast check(Env env, String text) {
        Ast ast = astOf(env.check(astOf(env.parse(text))));
        if (!ast.getResultType().equals(Decls.Bool)) {
            throw new CelException("the rule must have type bool");
        }
        return ast;
    }

    private static Ast astOf(Env.AstIssuesTuple result) {
        if (result.hasIssues()) {
            throw new CelException("the rule does not compile: "
                    + result.getIssues().getErrors().getFirst().getMessage());
        }
        return result.getAst();
    }

    private static Val compareVersions(Val left, Val right) {
        Optional<Version> first = Version.parseLenient(String.valueOf(left.value()));
        Optional<Version> second = Version.parseLenient(String.valueOf(right.value()));
        return first.isPresent() && second.isPresent()
                ? IntT.intOf(Integer.signum(first.get().compareTo(second.get())))
                : Err.newErr("semver_compare takes two versions");
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CelRule rule && text.equals(rule.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
