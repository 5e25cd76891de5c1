"""The word lists of the search, as people write them. `terms` reduces them as it does any text."""

AUXILIARIES = "do does did is are was were can could will would should may might has have doesnt isnt dont"
# After these comes the outcome itself: "prevents heart attacks" is not "after a heart attack".
PREVENTING = "prevent protect protection protective avoid"
CAUSING = "cause trigger"
HELPING = """help work treat cure improve reduce lower raise increase decrease boost relieve ease affect cut
    shorten heal fix fight save manage control effective good useful helpful beneficial safe harmful bad
    dangerous better best worse worsen recommended for against alleviate lessen enhance promote combat
    impact influence"""
COMPARING = "vs versus than compared"
PLACING = "in during after before among on at when while if"
JOINING = "and plus with"
FILLERS = """a an the i me my we our you your he she his her it its they them their this that these those
    there what whats which who how why whether of to from by as about or so be been being am not no any some
    much many very really actually truly even just also still well please tell know want wondering show say
    said suggest think heard read true anything something someone people person patient get getting got
    having take took taken taking use used using try trying give given giving eat eating drink drinking make
    like need worth evidence research study science scientific proof proven grade claim effect efficacy
    effectiveness benefit risk chance odds likelihood prevention improvement symptom level daily regular
    regularly day every up down out link linked associated associate association between lead likely more
    less doctor hi hello thanks stop offer provide actual real way option possible definitely certainly
    generally usually often ever suffer suffering diagnosed according supported whos im ive"""
# They name no particular thing, so they count only in a query that has nothing else.
KINDS = (
    "supplement supplementation treatment therapy pill tablet capsule extract drug medicine medication remedy"
)
# A question need not repeat these to name the intervention, but must not contradict them.
QUALIFIERS = """oral intravenous topical inhaled injected lowdose highdose dose standard adjusted intensive
    adjunctive prophylactic single agent alone monotherapy specialist assorted routine dietary"""
# The only other words that a question may leave out of a name: milk is not milk thistle.
DETAILS = """fatty acid powder root monohydrate hydrochloride sulfate bromide glycinate gluconate biloba
    perforatum somnifera officinalis rosea monnieri purpurea antidepressant replacement care education
    program programme"""
# Before a name, these make it another intervention: avoiding coffee is not coffee.
LESSENING = "reduce lower cut avoid stop less"
# These go with the word before: "heart failure" is not kidney failure in heart disease.
HEADS = "cancer failure disease pain pressure infection syndrome disorder loss function injury fracture"
# Elsewhere "a" and "i" are plain words.
LETTERED = "vitamin hepatitis influenza type group hemophilia coenzyme urolithin toxin"
PREFIXES = "pre post peri non anti co hyper hypo sub"

SAME_MEANING = {
    "myocardial infarction": ("heart attack", "mi"),
    "death": (
        "mortality",
        "death rate",
        "mortality rate",
        "die",
        "dies",
        "died",
        "dying",
        "survival",
        "survive",
        "save lives",
        "kill",
    ),
    "tuberculosis": ("tb",),
    "covid": ("covid 19", "coronavirus", "sars cov 2"),
    "influenza": ("flu",),
    "vaccine": ("vaccination", "vaccinated", "immunisation", "immunization", "jab"),
    "influenza vaccine": ("flu shot",),
    "blood pressure": ("high blood pressure", "bp"),
    "cholesterol": ("high cholesterol",),
    "blood glucose": ("blood sugar", "high blood sugar"),
    "weight": ("weight loss", "weight reduction", "lose weight", "losing weight"),
    "quit smoking": ("stop smoking", "give up smoking", "smoking cessation", "quit cigarettes"),
    "smoking": ("smoker",),
    "passive smoking": ("secondhand smoke", "second hand smoke"),
    "depression": ("depressed", "depressive"),
    "pregnancy": ("pregnant",),
    "child": ("children", "kids"),
    "woman": ("women",),
    "man": ("men",),
    "surgery": ("surgical",),
    "atrial fibrillation": ("afib",),
    "irritable bowel syndrome": ("ibs",),
    "chronic obstructive pulmonary disease": ("copd",),
    "intravenous": ("iv",),
    "adjunctive": ("add on",),
    "lowdose": ("low dose",),
    "highdose": ("high dose",),
    "reduction": ("restriction", "avoidance"),
    "risk": ("risk reduction",),
    "vitamin": ("vit",),
    "vitamin d": ("vitamin d3", "vit d3"),
    "type 1": ("type i",),
    "type 2": ("type ii",),
    "st": ("saint",),
    "john wort": ("john wart",),
    "safe": ("side effect", "safety"),
    "tumor": ("tumour",),
    "fiber": ("fibre",),
    "維生素": ("維他命", "维生素", "维他命"),
}

# Real words that lie one slip from another real word. They are never taken for misspellings.
LOOK_ALIKES = """inulin insulin cystine cysteine choline chlorine lectin leptin pectin lecithin garlic gallic
    aphasia aphagia aplasia dysphagia dysphasia dysplasia anemia anomia anosmia macrocytic microcytic
    macrobiotic microbiotic prebiotic probiotic ileum ilium perineal peroneal abduction adduction
    creatine carnitine keratin carotene serine sarin glycine glycan alanine aniline melanin melamine
    thiamine thymine theanine threonine cerium cesium radium rhodium statin satin stating station stroke
    strike strobe stoke cancer canker sulfate folate formate lactate laccase malate maleate citrine
    butter batter bitter coffee toffee fasting farting feasting fainting walking waking running ginger
    aspirin asprosin arthritis arteritis colitis coxitis myelitis myositis mastitis rhinitis
    iritis otitis osteitis uremia uveitis uvulitis vaginitis sleeping sweeping bleeding breeding
    breast breath bloating boating clotting cutting smoking soaking snoring smiling retinol retinal
    protein protean orlistat olestra peptide pepcid prostate prostrate prostatic prosthetic nitrous
    nitrox lupine lutein lupin quinine quinone quinoa selenium selenite glutamine glutaminase
    oxycodone oxycontin tramadol toradol lamictal lamisil adderall inderal medrol midol alcohol"""
# Nitrate and nitrite, lactose and lactase: a different ending is a different substance.
CHEMICAL_ENDINGS = "ate ite ide ine ane ene one ase ose ol al ic"

# Korean and Chinese write these without a space beside the words that matter.
CJK_FILLERS = """
    嗎 吗 呢 的 了 對 对 對於 对于 能 能夠 能够 能否 可以 可 會 会 是 是否 有 有沒有 有没有 有效
    有用 效果 真的 幫助 帮助 有助於 有助于 治療 治疗 治 預防 预防 改善 降低 減少 减少 緩解 缓解 增加
    導致 导致 風險 风险 吃 服用 補充 补充 請問 请问 和 與 与 什麼 什么 安全 은 는 이 가 을 를 에
    에게 의 도 로 으로 와 과 효과 효능 있나요 있어요 있습니까 있을까요 있는가 도움 되나요 될까요 됩니까
    좋나요 좋은가요 치료 예방 개선 완화 하나요 할까요 합니까 정말 먹으면 복용 위험 줄이나요 낮추나요 は
    が に を の で 効く 効きます 効果 あります です か"""
