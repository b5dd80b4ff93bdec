import { Button } from "../ui/Controls";
import { language, switchLanguage } from "./language";

/** Names the other language in that language, for a person who cannot read this one. */
export function LanguageSwitch() {
  return (
    <Button kind="quiet" lang={language === "zh" ? "en" : "zh-CN"} onClick={switchLanguage}>
      {language === "zh" ? "EN" : "中文"}
    </Button>
  );
}
