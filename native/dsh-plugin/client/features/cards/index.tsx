// Readable cards for the tools, in place of DSH's raw JSON.
import { useEffect, useState } from "react";
import { ignore } from "../../../shared/errors";
import { type CardProps, cardParts, cardSlot, readCall } from "../../dsh/cards";
import type { ClientFeature } from "../../feature";
import { useScope, useTopic } from "../../hooks";
import { failureOf, stepsOf, summaryOf, titleOf } from "./describe";
import { t } from "./strings";
import css from "./style.css";

const ICON_PIXELS = 14;
const { Row, BrowserIcon, SidebarIcon } = cardParts();

function Card({ tool, phase, callId, block, useDisclosure, loadImage }: CardProps & { tool: string }) {
  const { expanded, toggle } = useDisclosure();
  const waiting = useTopic("waitingCalls")?.includes(callId) && phase !== "result";
  const { input, output, image, failed } = readCall(block);
  const steps = stepsOf(input);
  const summary = failed ? failureOf(output) : phase !== "preparing" && summaryOf(tool, input);
  const expandable = Boolean(output || steps.length);
  const Icon = tool === "sidebar_reveal" ? SidebarIcon : BrowserIcon;
  return (
    <div className="sb-card" data-tool={tool} data-failed={failed}>
      <Row
        icon={<Icon size={ICON_PIXELS} />}
        title={titleOf(tool)}
        running={phase !== "result"}
        open={expanded && expandable}
        expandable={expandable}
        expandOnRowClick
        keepContentWhenOpen
        onToggle={toggle}
        collapsedContent={summary && <span className="sb-card-summary">{summary}</span>}
      >
        <div className="sb-card-body">
          {steps.length > 0 && <pre>{steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}</pre>}
          {output && <pre>{output}</pre>}
          {image && <Screenshot image={image} load={loadImage} />}
        </div>
      </Row>
      {waiting && <Waiting />}
    </div>
  );
}

function Waiting() {
  const scope = useScope();
  return (
    <div className="sb-card-waiting" role="status">
      {t("waiting")}
      <button type="button" onClick={scope.guard(() => scope.bridge.request("open"))}>
        {t("showWindow")}
      </button>
    </div>
  );
}

function Screenshot({ image, load }: { image: object; load: CardProps["loadImage"] }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => void load(image).then(setAddress, ignore), [image, load]);
  return address && <img src={address} alt={t("screenshot")} />;
}

export default {
  name: "cards",
  inject: ["slots"],
  start(scope) {
    scope.style(css);
    scope.watch(scope.bridge.topic("toolNames"), (names = {}) => {
      const disposers = Object.entries(names).map(([tool, name]) =>
        scope.slot<CardProps>(
          cardSlot(name),
          (props) => <Card {...props} tool={tool} />,
          () => titleOf(tool),
        ),
      );
      return () => {
        for (const dispose of disposers) dispose();
      };
    });
  },
} satisfies ClientFeature;
