"""The privacy notice: the six items of 個資法§8 I, and a line on agents."""

from onboarding.schema import NoticeItem

NOTICE = [
    NoticeItem(
        ("蒐集者", "Who collects"),
        ("蒐集者：{employer}，聯絡窗口：{hr_email}。", "{employer} collects this data. Contact: {hr_email}."),
    ),
    NoticeItem(
        ("蒐集目的", "Why"),
        (
            "用於辦理到職與人事管理、投保及提繳退休金、發薪與扣繳、職業安全衛生。",
            "For onboarding and personnel management, insurance and pension contributions, pay and tax withholding, "
            "and occupational safety and health.",
        ),
    ),
    NoticeItem(
        ("資料類別", "What"),
        (
            "本表所列的識別、聯絡、帳戶、學經歷、眷屬資料及證件影本；體格檢查資料僅限法定項目。",
            "The identity, contact, account, education, work and dependant details on this form, and copies of "
            "documents. Health examination data is limited to the items that the law requires.",
        ),
    ),
    NoticeItem(
        ("利用期間、地區、對象及方式", "How long, where, by whom and how"),
        (
            "保存至離職後五年，法令另有較長期限者從其規定；未到職者於 {days} 日內刪除。在{location}以電子或紙本處理，"
            "提供給本公司、勞保局、健保署、稅捐機關、薪轉銀行及受託的系統業者。",
            "Kept for five years after you leave, or longer where the law says so. If you never start, it is deleted "
            "within {days} days. It is processed in {location}, electronically or on paper, and given to this company, "
            "the Bureau of Labor Insurance, the National Health Insurance Administration, the tax authorities, the "
            "payroll bank and the contractors who run our systems.",
        ),
    ),
    NoticeItem(
        ("您的權利", "Your rights"),
        (
            "您可以來信 {hr_email} 查詢或閱覽、索取複本、補充或更正、要求停止蒐集處理利用，或要求刪除。",
            "Write to {hr_email} to see your data, get a copy, add to it or correct it, stop its collection, "
            "processing or use, or have it deleted.",
        ),
    ),
    NoticeItem(
        ("不提供的影響", "If you decline"),
        (
            "未提供必填資料，可能無法完成投保、發薪或到職；選填資料不填不影響您的權益。",
            "Without the required answers we may be unable to insure you, pay you or complete your onboarding. "
            "Leaving an optional answer blank costs you nothing.",
        ),
    ),
    NoticeItem(
        ("AI 助理代填", "AI assistants"),
        (
            "若您授權 AI 助理代填，資料會經過該服務業者；簽名仍須由您本人完成。",
            "If you let an AI assistant fill this in, your data passes through its provider. You must still sign "
            "in person.",
        ),
    ),
]
